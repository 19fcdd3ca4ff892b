import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from retrieval.scoring.embeddings import Embeddings


@given(st.integers(0, 70), st.sampled_from([1, 4, 67, 768]), st.integers(1, 30), st.integers(0, 99))
def test_bytes_give_nearly_the_products_of_floats(count, width, several, seed):
    random = np.random.default_rng(seed)
    centre = 30 * random.standard_normal(width, np.float32)
    vectors = centre + random.standard_normal((count, width), np.float32)
    directions = random.standard_normal((width, several), np.float32)
    embeddings, close = Embeddings.of(vectors, centre), 0.1 * np.sqrt(width)

    np.testing.assert_allclose(embeddings[:], vectors, atol=0.03)
    np.testing.assert_allclose(embeddings @ directions, vectors @ directions, atol=close)
    # Explore scores all events at once and a search scores one, and their counts must agree.
    alone = embeddings @ directions[:, 0]
    np.testing.assert_allclose(alone, (embeddings @ directions)[:, 0], rtol=1e-5, atol=1e-3)
    assert alone.dtype == np.float32


def test_a_direction_of_zeros_scores_zero():
    embeddings = Embeddings.of(np.eye(3, dtype=np.float32), np.eye(3, dtype=np.float32)[0])
    assert (embeddings @ np.zeros(3, np.float32)).tolist() == [0, 0, 0]
