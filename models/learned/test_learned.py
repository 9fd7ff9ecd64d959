"""Run by `python -m unittest models.learned.test_learned`. It needs PyTorch, but no sound."""

import unittest

import numpy as np
import torch

from .configurations import HEADS
from .examples import Example, predictions
from .export import Exported, export
from .inputs import Imputation
from .sources import split_by_listener_and_system
from .stacking import Forest, Linear, SupportVectors


def made_up(count: int) -> list[Example]:
    """The words follow one column. Lengths and the number of ears vary."""
    torch.manual_seed(0)

    def example(i: int) -> Example:
        level = torch.rand(1)
        x = torch.randn(1 + i % 2, 20 + i % 7, 3) / 10 + level * torch.eye(3)[0]
        return Example(
            features={"envelopes": x.half()},
            words=100 * float(level),
            has_speech=True,
            listener=f"L{i % 12}",
            system=f"E{i % 5}",
            seconds=1,
            measures={},
        )

    return [example(i) for i in range(count)]


class LearnedTest(unittest.TestCase):
    def test_the_regressions_give_what_scikit_learn_does(self) -> None:
        x, new = np.random.default_rng(0).normal(size=(2, 80, 5)).astype(np.float32)
        y = 50 + 20 * x[:, 0] * np.sign(x[:, 1]) + 10 * x[:, 2]
        for kind in (Linear, SupportVectors, Forest):
            model = kind(x, y)
            found = model(torch.from_numpy(new)).numpy()
            np.testing.assert_allclose(found, model.fitted.predict(new), atol=1e-3)

    def test_each_head_learns_and_its_file_takes_any_length_and_either_number_of_ears(self) -> None:
        examples = made_up(80)
        training, validation, test = examples[:60], examples[60:70], examples[70:]
        for name, head in HEADS.items():
            with self.subTest(name):
                model = head(["envelopes"])(training, validation)
                file = export(model, training[0], 4, halves=False)
                found = Exported(file).predictions(test)
                own = torch.cat([predictions(model, [x]) for x in test])
                np.testing.assert_allclose(found, own, atol=1e-2)
                np.testing.assert_allclose(found, [x["words"] for x in test], atol=15)

    def test_a_missing_questionnaire_gets_the_mean_and_missing_digits_follow_the_loss(self) -> None:
        loss = torch.linspace(0, 80, 201)
        traits = torch.stack([torch.full_like(loss, 6), loss * torch.nan, loss / 8 - 11, loss], 1)
        found = Imputation(traits)(torch.tensor([torch.nan, torch.nan, torch.nan, 64]))
        np.testing.assert_allclose(found, [6, 0, -3, 64], atol=0.1)

    def test_no_tested_listener_or_system_is_trained_on(self) -> None:
        examples = made_up(120)
        training, validation, *tests = parts = split_by_listener_and_system(examples, 0)
        listeners, systems, both = tests
        self.assertEqual(sum(map(len, parts)), len(examples))
        self.assertTrue(all(parts))
        for seen in [*training, *validation]:
            self.assertNotIn(seen["listener"], [x["listener"] for x in [*listeners, *both]])
            self.assertNotIn(seen["system"], [x["system"] for x in [*systems, *both]])
