"""The download, against a server of our own on loopback. tests/cases holds the batches to 1.15's."""

import gzip
import hashlib
import http.server
import struct
import threading

import platformdirs
import pytest

from tf1_graph.legacy.datasets import mnist

IMAGES = struct.pack(">4I", 2051, 2, 1, 1) + bytes([0, 255])
LABELS = struct.pack(">2I", 2049, 2) + bytes([3, 7])
FILES = {name: gzip.compress(IMAGES if "images" in name else LABELS) for name in mnist.CHECKSUMS}


@pytest.fixture
def server(monkeypatch, tmp_path):
    """/good/ has the files; /wrong/ has others, /short/ breaks off, and /gone/ has none."""
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            _, mirror, name = self.path.split("/")
            self.send_response(404 if mirror == "gone" else 200)
            self.send_header("Content-Length", str(len(FILES[name])))
            self.end_headers()
            self.wfile.write({"wrong": FILES[name][::-1], "short": FILES[name][:5]}.get(mirror, FILES[name]))

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()

        def use(*mirrors):
            urls = [f"http://127.0.0.1:{running.server_port}/{mirror}/" for mirror in mirrors]
            monkeypatch.setattr(mnist, "MIRRORS", [*urls])
            return urls[0], requests

        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(
            mnist, "CHECKSUMS", {name: hashlib.md5(data).hexdigest() for name, data in FILES.items()}
        )
        monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
        yield use
        running.shutdown()


def read(folder, url):
    return mnist.read_data_sets(str(folder), validation_size=0, source_url=url).train


def test_it_passes_over_bad_mirrors_and_downloads_once(server, tmp_path):
    url, requests = server("gone", "wrong", "short", "good")
    for folder in ("one", "another"):
        assert read(tmp_path / folder, url).images.tolist() == [[0], [1]]
    assert len(requests) == 16
    assert {path.name for path in (tmp_path / "cache/mnist").iterdir()} == set(FILES)


def test_offline_it_says_what_to_put_where_and_keeps_nothing(server, tmp_path):
    with pytest.raises(OSError, match=r"checksum is wrong.*\nPut these four files in .*mine: train-images"):
        read(tmp_path / "mine", server("wrong", "gone")[0])
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_another_set_goes_into_the_programs_folder(server, tmp_path):
    fashion = server("gone")[0].replace("gone", "good")
    assert read(tmp_path / "fashion", fashion).labels.tolist() == [3, 7]
    assert [path.name for path in tmp_path.iterdir()] == ["fashion"]


def test_files_that_are_there_are_read_even_if_unpacked(server, tmp_path):
    url, requests = server("gone")
    for name, data in FILES.items():
        (tmp_path / name.removesuffix(".gz")).write_bytes(gzip.decompress(data))
    assert (read(tmp_path, url).labels.tolist(), requests) == ([3, 7], [])
    (tmp_path / "train-images-idx3-ubyte.gz").write_bytes(FILES["train-images-idx3-ubyte.gz"][:-9])
    with pytest.raises(ValueError, match=r"train-images-idx3-ubyte\.gz is damaged"):
        read(tmp_path, url)
