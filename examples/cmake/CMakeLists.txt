cmake_minimum_required(VERSION 4.4)
project(audibility CXX)

find_package(earshot 0.1 REQUIRED)
add_executable(audibility audibility.cpp)
target_link_libraries(audibility PRIVATE earshot::core)
