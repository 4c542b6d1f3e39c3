"""The base of the tests that read the public test vectors."""

import os
import tempfile
from pathlib import Path

from cli_test import Case

VECTORS = Path(os.environ.get("VERGLAS_VECTORS", "../shared/vectors")).resolve()


class OnVectors(Case):
    """Each test runs in an empty folder, where `vectors` leads to them."""

    def setUp(self) -> None:
        if not VECTORS.is_dir():
            obstacle = f"there are no test vectors in {VECTORS}; set VERGLAS_VECTORS"
            self.assertNotEqual(os.environ.get("VERGLAS_REQUIRE_VECTORS"), "1", obstacle)
            self.skipTest(obstacle)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)
        Path("vectors").symlink_to(VECTORS)
