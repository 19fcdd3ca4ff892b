"""Propose patches to label: `python -m evaluation.training.review SHARED MODELS CLASS PHRASE OUT`.

Writes OUT.jpg and OUT.csv. Correct the lines by eye, then add them to patches.csv.
"""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from evaluation import corpus
from evaluation.training.examples import Example, load_examples
from evaluation.training.sheets import contact_sheet
from indexing.extractors import tokens
from indexing.extractors.detectors import network_scores, softmax
from indexing.extractors.weights import load_weights
from indexing.vocabulary import CLASSES

PROPOSALS = 80
SAME_PHOTO_PENALTY = 1.5


def propose(examples: list[Example], name: str, prompt: np.ndarray) -> list[tuple[Example, int]]:
    """Unlabelled patches whose window answers the prompt and that the detector finds possible."""
    weights = load_weights("siglip2")
    features = (tokens.patch_features(example.output, weights) for example in examples)
    chances = np.stack(
        [softmax(network_scores(f, weights))[..., CLASSES.index(name)] for f in features]
    )
    answers = np.stack([example.output.word_cells @ prompt for example in examples])
    answers = (answers / answers.std()).repeat(2, axis=1).repeat(2, axis=2)
    # Being sure earns a patch nothing: there is more to learn from the doubtful ones.
    scores = (np.log(chances.clip(1e-6, 0.5)) + answers).reshape(len(examples), -1)
    for row, example in enumerate(examples):
        scores[row, list(example.patches)] = -np.inf
    proposals = []
    for _ in range(PROPOSALS):
        row, patch = divmod(int(scores.argmax()), scores.shape[1])
        proposals.append((examples[row], patch))
        scores[row] -= SAME_PHOTO_PENALTY
        scores[row, patch] = -np.inf
    return proposals


def outlined(example: Example, patch: int) -> Image.Image:
    picture = Image.fromarray(corpus.model_input(example.path))
    side = picture.width // tokens.SIDE
    top, left = (side * index for index in divmod(patch, tokens.SIDE))
    ImageDraw.Draw(picture).rectangle(
        (left, top, left + side, top + side), outline="magenta", width=2
    )
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("models", type=Path)
    parser.add_argument("name", choices=CLASSES, metavar="class")
    parser.add_argument("phrase")
    parser.add_argument("out")
    given = parser.parse_args()
    prompt = corpus.CachedText(given.models).encode([f"a photo of {given.phrase}."])[0]
    proposals = propose(load_examples(given.shared, given.models), given.name, prompt)
    tiles = [(outlined(*proposal), str(line)) for line, proposal in enumerate(proposals, 1)]
    contact_sheet(tiles).save(f"{given.out}.jpg")
    lines = [f"{example.path.name},{patch},{given.name}\n" for example, patch in proposals]
    Path(f"{given.out}.csv").write_text("".join(lines))


if __name__ == "__main__":
    main()
