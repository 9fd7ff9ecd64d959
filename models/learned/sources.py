"""Examples for training, validation and the test, from a corpus or from a listening test."""

import argparse
import hashlib
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import cast, get_args

import numpy as np
from joblib import Parallel, delayed
from tqdm import tqdm

from ..training.corpus import Corpus, Split
from . import scenes
from .examples import Example, Examples, Features
from .extractor import Extractor, Json
from .remix import Remixer

SPLITS: tuple[Split, ...] = get_args(Split)
LEAST_LISTENERS = 8


@dataclass
class Data:
    description: str
    training: Examples
    validation: Examples
    # By what training never saw.
    tests: dict[str, Examples]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


@cache
def corpus_of(folder: Path, work: Path, split: Split) -> Corpus:
    return Corpus(folder, work / "audio", split)


@cache
def extractor_of(recogniser: Path | None, allow_download: bool) -> Extractor:
    return Extractor(recogniser=recogniser, allowDownload=allow_download)


def extracted(
    args: argparse.Namespace,
    name: str,
    count: int,
    features: list[str],
    request: Callable[[int], Json],
) -> list[list[Json]]:
    """The answers to `count` requests, from a process for each thread."""
    folder = scenes_folder(args)

    def answers(index: int) -> list[Json]:
        extractor = extractor_of(args.recogniser, args.allow_download)
        return extractor.cached(folder / f"{name}-{index}.pt", features, partial(request, index))

    # The first goes alone, because it decodes the corpus and may download the recogniser.
    first = answers(0)
    rest = Parallel(args.threads, return_as="generator")(map(delayed(answers), range(1, count)))
    return [first, *tqdm(rest, name, count, initial=1, disable=None)]


def scenes_folder(args: argparse.Namespace) -> Path:
    return Path(args.work / f"scenes-{digest((args.corpus / 'index.tsv').read_text('utf-8'))}")


def model_labelled_tests(test: Examples) -> dict[str, Examples]:
    tests = {
        "Unseen talkers, noises and audiograms": test,
        "Those with speech": [x for x in test if x["has_speech"]],
        "Those labelled 10 to 90": [x for x in test if 10 <= x["words"] <= 90],
        "Those without speech": [x for x in test if not x["has_speech"]],
    }
    return {title: some for title, some in tests.items() if some}


def from_corpus(args: argparse.Namespace, features: list[str]) -> Data:
    """The corpus's splits keep talkers and noises apart, and each staging has new audiograms."""

    def request(split: Split, index: int) -> Json:
        rng = np.random.default_rng([0, SPLITS.index(split), index])
        corpus = corpus_of(args.corpus, args.work, split)
        return {"staging": scenes.staging(rng, corpus, 3 if split == "train" else 2)}

    def examples(split: Split, count: int) -> Examples:
        stagings = extracted(args, split, count, features, partial(request, split))
        return [
            cast(Example, found | {"listener": str(index), "system": "", "seconds": scenes.SECONDS})
            for index, answers in enumerate(stagings)
            for found in answers
        ]

    training, validation, test = (
        examples(split, max(LEAST_LISTENERS, int(share * args.stagings)))
        for split, share in zip(SPLITS, (1, 1 / 15, 1 / 15), strict=True)
    )
    description = "Model-labelled: Earshot's own scenes, with its HASPI-based figure."
    return Data(description, training, validation, model_labelled_tests(test))


def remixer(args: argparse.Namespace, training: Examples) -> Remixer:
    def request(kind: str, index: int) -> Json:
        rng = np.random.default_rng([1, kind == "noises", index])
        corpus = corpus_of(args.corpus, args.work, "train")
        return {"parts": scenes.parts(rng, corpus, 40, speech=kind == "talkers")}

    def parts(kind: str, features: list[str]) -> list[Features]:
        count = math.ceil(args.stagings / 10)
        lots = extracted(args, kind, count, features, partial(request, kind))
        return [found["features"] for answers in lots for found in answers]

    return Remixer(
        parts("talkers", ["levels", "clean_levels"]), parts("noises", ["levels"]), training
    )


def split_by_listener_and_system(examples: Examples, seed: int) -> tuple[Examples, ...]:
    """Training, validation, and those with an unseen listener, an unseen system, or both."""
    rng = np.random.default_rng(seed)
    listeners = rng.permutation(sorted({x["listener"] for x in examples})).tolist()
    systems = rng.permutation(sorted({x["system"] for x in examples})).tolist()
    if len(listeners) < LEAST_LISTENERS:
        raise SystemExit(f"Training needs {LEAST_LISTENERS} listeners, not {len(listeners)}.")
    tested, checked = set(listeners[::4]), set(listeners[1::8])
    # A study of two conditions needs both to learn from.
    unseen = set(systems[2::5])

    def those(group: set[str], *, new_system: bool) -> Examples:
        return [
            x for x in examples if x["listener"] in group and (x["system"] in unseen) == new_system
        ]

    taught = set(listeners) - tested - checked
    return (
        those(taught, new_system=False),
        those(checked, new_system=False),
        those(tested, new_system=False),
        those(taught | checked, new_system=True),
        those(tested, new_system=True),
    )


def from_listening_test(args: argparse.Namespace, features: list[str]) -> Data:
    extractor = extractor_of(args.recogniser, args.allow_download)
    paths = {name: getattr(args, name) for name in ("sounds", "reference", "listeners", "traits")}
    responses = extractor.ask(
        {
            "listing": {name: path and str(path) for name, path in paths.items()}
            | {"responses": [str(path) for path in args.responses]}
        }
    )

    def example(response: Json) -> Example:
        sound = response.pop("sound")
        path = args.work / "sounds" / f"{digest(sound)}.pt"
        (found,) = extractor.cached(path, features, lambda: {"sound": sound})
        return cast(Example, found | response | {"has_speech": True})

    examples = [example(response) for response in tqdm(responses, "sounds", disable=None)]
    training, validation, listeners, systems, both = split_by_listener_and_system(
        examples, args.seed
    )
    if not validation or len({x["listener"] for x in training}) < 5:
        raise SystemExit(
            "Too few listeners are left once systems are held out. Try another --seed."
        )
    labels = "Model-labelled scores" if args.model_labelled else "The scores"
    tests = {
        "Unseen listeners": [*listeners, *both],
        "Unseen systems": [*systems, *both],
        "Both unseen": both,
    }
    description = f"{labels} in {', '.join(path.name for path in args.responses)}."
    return Data(description, training, validation, {k: some for k, some in tests.items() if some})
