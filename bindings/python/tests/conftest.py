"""Tests that take `ctx` run on the CPU and on CUDA. With VERGLAS_REQUIRE_GPU=1, no card is a failure."""

import os
from pathlib import Path

import pytest

import verglas as vg


def skip_without_gpu(reason):
    (pytest.fail if os.environ.get("VERGLAS_REQUIRE_GPU") == "1" else pytest.skip)(reason)


def vector(name):
    """With VERGLAS_REQUIRE_VECTORS=1, an absent file is a failure."""
    path = Path(os.environ.get("VERGLAS_VECTORS", Path(__file__).parents[4] / "shared/vectors"), name)
    if not path.exists():
        (pytest.fail if os.environ.get("VERGLAS_REQUIRE_VECTORS") == "1" else pytest.skip)(
            f"there is no {path}"
        )
    return path


@pytest.fixture(scope="session")
def cuda():
    if obstacle := vg.why_no_cuda():
        skip_without_gpu(obstacle)
    return vg.Context("cuda")


@pytest.fixture(scope="session", params=["cpu", "cuda"])
def ctx(request):
    return vg.Context("cpu") if request.param == "cpu" else request.getfixturevalue("cuda")


def each(types):
    return pytest.fixture(params=types, ids=lambda dtype: dtype.name)


@each(vg.fields())
def field(request):
    return request.param


@each([field for field in vg.fields() if field.degree == 1])
def prime(request):
    return request.param


@each(vg.groups())
def group(request):
    return request.param
