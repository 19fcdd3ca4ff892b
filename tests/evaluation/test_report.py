from html.parser import HTMLParser

import numpy as np
import pytest
from sklearn.metrics import precision_recall_curve

from evaluation.comparison import EBR, VER, by_published_models, compare
from evaluation.judgements import DRAWS, Draw
from evaluation.metrics import Table
from evaluation.report import RECALLS, PlottedTable, html_report, precision_curve
from indexing.vocabulary import PLANES


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize("seed", range(5))
def test_the_curve_is_scikit_learns_interpolated(seed):
    random = np.random.default_rng(seed)
    scores, relevant = random.integers(0, 12, 60) / 12, random.random(60) < 0.3
    precision, recall, _ = precision_recall_curve(relevant, scores)
    expected = [precision[recall >= max(level - 1e-9, 1e-9)].max() for level in RECALLS]
    assert precision_curve(scores, relevant) == pytest.approx(expected)


def test_the_report_is_one_page_in_which_names_stay_text():
    name = 'Grandma\'s "<b>party</b>" & cake'
    plotted = PlottedTable(name, (name, "mAP"), [(name, 0.12345)], name, {name: RECALLS[::-1]})
    page = Page(html_report([plotted, Table("Plain", ("Photos",), [(7,)])]))
    assert (page.tags.count("table"), page.tags.count("svg")) == (2, 1)
    assert "b" not in page.tags and not page.attributes & {"src", "href"}
    assert page.texts.count(name) == 5 and {"0.123", "7"} <= set(page.texts)


def test_each_draw_is_scored_by_its_own_event_without_its_examples():
    events = np.arange(30) % 3
    grids = np.zeros((30, len(PLANES), 7, 7), np.uint8)
    grids[np.arange(30), 5 * events + 4] = 255
    draws = [
        Draw("", np.array([3 * seed + n]), events == n, np.arange(30) != 3 * seed + n)
        for n in range(3)
        for seed in range(DRAWS)
    ]
    table = compare("", draws, by_published_models(draws, grids))
    figures = {name: rest for name, *rest in table.rows}
    assert figures[EBR] == figures[VER] == pytest.approx([1, 9 / 20, 9 / 29])
