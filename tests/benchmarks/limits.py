"""Checks that a file over each documented limit is refused, under a memory limit. Requires prlimit."""

import gzip
import shutil
import struct
import subprocess
import time
import zipfile
import zlib
from pathlib import Path

import numpy as np
from harness import BIN_DIRECTORY, Harness, run_sections

MEGABYTE, MEMORY_LIMIT = 1 << 20, 3 << 30


def make_oversized_png() -> bytes:
    """Returns a PNG whose header declares 400 million pixels."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(b""), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def write_oversized_files(directory: Path) -> None:
    for name, text in {
        "items.csv": "id,category\n" + "".join(f"{index},C{index % 2}\n" for index in range(2001)),
        "columns.csv": "id" + ",x" * 2_000_000 + "\n1\n",
        "line.csv": "id,title\n1," + "a" * 17 * MEGABYTE,
        "cell.csv": "id,title\n1," + "a" * 2 * MEGABYTE,
        "meta_line.json": '{"asin": "1", "title": "a", "also_buy": []}\n{"asin": "2", "title": "' + "a" * 65 * MEGABYTE,
        "nested.json": '{"id": "1", "title": ' + "[" * MEGABYTE + "]" * MEGABYTE + "}",
        "nested.xml": "<rss><channel><item>" + "<a>" * MEGABYTE,
        "set.csv": "set_id,item_id\n" + "".join(f"s,{index}\n" for index in range(2001)),
    }.items():
        (directory / name).write_text(text)
    for name, size in {"large.csv": 1100, "large.png": 201}.items():
        with (directory / name).open("wb") as file:
            file.truncate(size * MEGABYTE)
    (directory / "large.csv.gz").write_bytes(gzip.compress(b"1,a\n" * (MEGABYTE // 4)) * 4000)
    with zipfile.ZipFile(directory / "large.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as workbook:
        with workbook.open("xl/_rels/workbook.xml.rels", "w") as entry:
            entry.writelines([b" " * MEGABYTE] * 1100)

    np.save(directory / "wide.npy", np.ones((2001, 16_385), np.float32))
    (directory / "pixels.png").write_bytes(make_oversized_png())


def check_refusals(harness: Harness) -> None:
    directory = harness.work_directory / "limits"
    workspace = directory / "workspace"
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    write_oversized_files(directory)
    harness.run_command("import", workspace, "--items", directory / "items.csv")
    harness.run_command("sample", directory / "sample")
    harness.run_command("train", directory / "sample", "--model=content-knn", "--set=backbone=colour", "--name=photos")
    for file in sorted(set(directory.glob("*.*")) - {directory / "items.csv"}):
        option = {"set.csv": "--sets", "wide.npy": "--features"}.get(file.name, "--items")
        command = ["import", workspace, option, file]
        if file.suffix == ".png":
            command = ["recommend", directory / "sample", "--run=photos", "--image", file]
        elif file.suffix == ".npy":
            command += ["--items", directory / "items.csv"]
        start = time.perf_counter()
        result = subprocess.run(
            list(map(str, ["prlimit", f"--data={MEMORY_LIMIT}", BIN_DIRECTORY / "goeswith", *command])),
            capture_output=True,
            text=True,
        )
        message = result.stderr.strip().splitlines()[-1].replace(f"{directory}/", "")
        print(f"{time.perf_counter() - start:.2f} s, exit {result.returncode}: {message}", flush=True)
        assert result.returncode == 2
        assert file.name in message


if __name__ == "__main__":
    run_sections(refusals=check_refusals)
