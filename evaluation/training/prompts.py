"""What the model is asked about each window of a photo, to guess its class without labels."""

from pathlib import Path

import numpy as np

from indexing.siglip2.text import TextTower
from indexing.vocabulary import CLASSES, NONE_OF_THESE

PHRASES = {
    "people/face": ("a face", "a smiling child's face", "a portrait of a head"),
    "people/figure": ("a person", "a shirt and trousers", "a child in a jacket"),
    "people/crowd": ("a crowd of people", "spectators"),
    "people/skin": ("bare arms and hands", "bare legs", "a shirtless chest"),
    "sky/clear": ("a pale white sky", "a hazy sky"),
    "sky/cloudy": ("clouds in the sky",),
    "sky/blue": ("a blue sky",),
    "ground/floor": ("a road", "a pavement", "a floor", "a carpet"),
    "ground/sand": ("sand", "dirt"),
    "ground/grass": ("grass",),
    "water/pool": ("swimming pool water",),
    "water/pond": ("a calm lake", "a pond"),
    "water/river": ("a flowing river", "sea waves"),
    "foliage/green": ("green trees", "leaves of a bush"),
    "foliage/floral": ("flowers",),
    "foliage/branch": ("bare tree branches", "a tree trunk"),
    "mountain/far": ("distant mountains", "hills"),
    "mountain/rocky": ("rocks", "a cliff"),
    "building/old": ("an old stone building", "a brick house"),
    "building/city": ("a modern city building", "shop fronts"),
    "building/far": ("a distant skyline", "a town far away"),
    "interior/wall": ("a plain wall of a room", "a ceiling"),
    "interior/wooden": ("a wooden table", "wooden cabinets"),
    "interior/china": ("a plate", "cups and bowls"),
    "interior/fabric": ("curtains", "a blanket", "a sofa", "a tablecloth"),
    "interior/light": ("a lamp", "a ceiling light"),
    NONE_OF_THESE: (
        *("a dog", "a cat", "a bird", "a horse", "snow", "a car", "a bicycle", "a boat", "food"),
        *("a cake", "a toy", "a ball", "a screen", "an appliance", "a fence", "a sign", "darkness"),
    ),
}


def prompt_vectors(models: Path) -> list[np.ndarray]:
    """For each class, its phrases as unit vectors (phrases, 768)."""
    tower = TextTower(models)
    return [tower.encode([f"a photo of {text}." for text in PHRASES[name]]) for name in CLASSES]
