"""What HTTP does not show. These run in a library's own process, through `Bench.inside`."""

from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from albums.sharing import households
from evaluation import corpus
from evaluation.speed.large_library import multiply_photos
from evaluation.speed.rows import perturbed_rows
from retrieval.scoring import phrase_match

Request = tuple[str, dict[str, Any] | None]


def grow(shared: str, photos: int) -> None:
    """The owner's library, which they share with a relative."""
    captions = [five[0] for five in corpus.captions(Path(shared))]
    multiply_photos(photos, perturbed_rows(Path(shared), settings.MODELS_DIR), captions)
    owner, relative = (User.objects.get(username=name) for name in ("owner", "relative"))
    households.join(relative, households.invite(owner)[1])
    households.share_library(owner, True)


def count_queries(token: str, requests: list[Request]) -> list[int]:
    """Of each request's second run."""
    counts = []
    for request in requests:
        _ask(token, *request)
        with CaptureQueriesContext(connection) as queries:
            _ask(token, *request)
        counts.append(len(queries))
    return counts


def shortlist_recall(token: str, queries: list[dict[str, Any]]) -> list[float]:
    """For each search, the share of a full scan's first 100 results that the shortlist finds."""

    def first_hundred(query: dict[str, Any]) -> set[str]:
        return {tile["id"] for tile in _ask(token, "search", query)["results"]}

    usual = [first_hundred(query) for query in queries]
    with patch.multiple(phrase_match, SHORTLIST=np.inf, TEXT_SHORTLIST=np.inf):
        full = [first_hundred(query) for query in queries]
    return [len(found & all_) / len(all_) for found, all_ in zip(usual, full, strict=True)]


def _ask(token: str, route: str, body: dict[str, Any] | None) -> Any:
    client, url = Client(headers={"Authorization": f"Bearer {token}"}), f"/api/v1/{route}"
    reply = client.get(url) if body is None else client.post(url, body, "application/json")
    assert reply.status_code == 200, reply.content
    return reply.json()
