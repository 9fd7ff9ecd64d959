cmake_minimum_required(VERSION 3.21)
project(audibility CXX)

find_package(earshot 0.1 REQUIRED)
add_executable(audibility audibility.cpp)
target_link_libraries(audibility PRIVATE earshot::core)
