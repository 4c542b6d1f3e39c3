"""Work on several machines, through Ray. It needs the extra: `pip install verglas[ray]`."""

from ._bases import ShardedBases
from ._cluster import Placement, connect
from ._pool import Outcome, Pool, WorkerLostError

__all__ = ["Outcome", "Placement", "Pool", "ShardedBases", "WorkerLostError", "connect"]
