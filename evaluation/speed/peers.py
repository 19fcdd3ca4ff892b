"""What Tessera is timed against: Immich's steps with the same model, and pgvector's scan."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psycopg

from evaluation.services import running_postgres
from evaluation.speed.bench import median_ms, seconds
from indexing.siglip2.prepare import prepare
from indexing.siglip2.vision import INPUT_SIDE, VisionTower


def immich_rate(folder: Path, models: Path) -> float:
    """Photos a second, bare: one photo a core, the model loaded, nothing stored."""
    os.environ["VIPS_CONCURRENCY"] = "1"
    import pyvips

    pyvips.cache_set_max(0)
    prepare(models, precision="float32")
    tower = VisionTower(models, precision="float32")

    def take(path: Path) -> None:
        data = path.read_bytes()
        hashlib.sha1(data).digest()
        header = pyvips.Image.new_from_buffer(data, "")
        long_side = round(
            1440 * max(header.width, header.height) / min(header.width, header.height)
        )
        preview = pyvips.Image.thumbnail_buffer(data, long_side, height=long_side).copy_memory()
        preview.jpegsave_buffer(Q=80, subsample_mode="off")
        preview.resize(250 / 1440).webpsave_buffer(Q=80)
        tower.encode(preview.thumbnail_image(INPUT_SIDE, height=INPUT_SIDE, size="force").numpy())

    files = sorted(folder.iterdir())
    take(files[0])
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return len(files) / seconds(lambda: list(threads.map(take, files)))


def pgvector_ms(programs: Path | None, photos: int) -> float:
    """The SQL alone: the nearest 100 of that many 768-float vectors, stored plain and warm."""
    vectors = np.random.default_rng(0).standard_normal((500, 768)).round(4)
    texts = [str(vector.tolist()) for vector in vectors]
    with (
        running_postgres(programs, "-c shared_buffers=1GB") as postgres,
        psycopg.connect(postgres.url, autocommit=True) as database,
    ):
        database.execute("CREATE EXTENSION vector")
        database.execute("CREATE TABLE photo (id serial, embedding vector(768) STORAGE PLAIN)")
        # An exact scan takes the same time whatever the numbers are.
        database.execute(
            "INSERT INTO photo (embedding) SELECT v FROM unnest(%s::vector[]) v, "
            "generate_series(1, %s)",
            [texts, photos // len(texts)],
        )
        database.execute("VACUUM ANALYZE photo")
        nearest = "SELECT id FROM photo ORDER BY embedding <=> %s::vector LIMIT 100"
        return median_ms(lambda: database.execute(nearest, [texts[0]]).fetchall())
