"""Workers that each keep one object resident, and a stream of jobs over them."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

import ray
from ray.exceptions import RayError, RayTaskError

from .._context import Context
from .._errors import DeviceFailureError, InvalidArgumentError, SystemFailureError
from ._cluster import Placement, connect

Resident = TypeVar("Resident")
Job = TypeVar("Job")
Result = TypeVar("Result")


class WorkerLostError(SystemFailureError):
    """A job lost its worker in every attempt, or no worker could start."""


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    """What became of the job at `index` of a stream: a value, or an error."""

    index: int
    value: Result | None = None
    error: BaseException | None = None

    def result(self) -> Result:
        """The value. It raises the error, if there is one."""
        if self.error is not None:
            raise self.error
        return cast("Result", self.value)


class _Actor:
    def load(self, placement: Placement, load: Callable[..., object], *arguments: object) -> None:
        threads = placement.cpus if placement.device == "cpu" else None
        context = Context(placement.device, memory_budget=placement.memory_budget, max_threads=threads)
        self._resident = load(context, *arguments)

    def run(self, work: Callable[[Any, Any], object], job: object) -> object:
        return work(self._resident, job)


@dataclass
class _Task:
    index: int
    job: object
    losses: int = 0


@dataclass(eq=False)
class _Worker:
    actor: Any
    loading: ray.ObjectRef[Any] | None  # None once it is ready.
    losses: int  # Of the workers that it replaces, while they loaded.
    sent: deque[tuple[ray.ObjectRef[Any], _Task]] = field(
        default_factory=deque
    )  # It runs them in this order.

    def next_event(self) -> ray.ObjectRef[Any] | None:
        return self.loading or (self.sent[0][0] if self.sent else None)


def _own_error(error: RayError) -> BaseException | None:
    """What the user's function raised, or None if the fault is the worker's."""
    cause = error.cause if isinstance(error, RayTaskError) else None
    return None if isinstance(cause, DeviceFailureError) else cause


class Pool(Generic[Resident]):
    """Workers that each hold `load(context, *arguments)`, such as `vg.groth16.Prover` and a key's path.

    A path must lead to the file on every machine. It waits until all have loaded, and raises what that
    raised. A worker that dies, or whose card fails, is replaced, and its jobs go to the others. A job fails
    once it has been running on `attempts` such workers. `timeout` is how many seconds to wait while no worker
    is ready.
    """

    def __init__(
        self,
        load: Callable[..., Resident],
        *arguments: object,
        placement: Placement | None = None,
        attempts: int = 3,
        timeout: float = 600,
    ) -> None:
        if attempts < 1:
            raise InvalidArgumentError(f"attempts must be positive, not {attempts}")
        connect()
        self.placement = (placement or Placement()).resolved()
        self._load = (load, *arguments)
        self._attempts = attempts
        self._timeout = timeout
        self._streaming = threading.Lock()
        self._workers = [self._start() for _ in range(cast("int", self.placement.workers))]
        try:
            while loading := [worker for worker in self._workers if worker.loading]:
                self._finish_loading(self._first_event(loading), required=True)
        except BaseException:
            self.close()
            raise

    def map(
        self, work: Callable[[Resident, Job], Result], jobs: Iterable[Job], *, depth: int = 2
    ) -> Generator[Outcome[Result], None, None]:
        """An outcome of `work(resident, job)` for each job, as they finish. A pool runs one stream at a time.

        It takes a job only when a worker has fewer than `depth`, and only while its outcomes are being read.
        If `jobs` raises, so does this, after the outcomes of the jobs before.
        """
        if depth < 1:
            raise InvalidArgumentError(f"depth must be positive, not {depth}")
        if not self._workers:
            raise InvalidArgumentError("the pool is closed")
        if not self._streaming.acquire(blocking=False):
            raise InvalidArgumentError("the pool is running another stream")
        fresh = (_Task(index, job) for index, job in enumerate(jobs))
        waiting: deque[_Task] = deque()
        interruption: Exception | None = None
        try:
            while True:
                free = [w for w in self._workers if not w.loading and len(w.sent) < depth]
                if not waiting and (free or not any(w.sent for w in self._workers)):
                    try:
                        waiting.append(next(fresh))
                    except StopIteration:
                        pass
                    except Exception as error:
                        interruption = error
                if waiting and free:
                    yield from self._send(min(free, key=lambda w: len(w.sent)), work, waiting.popleft())
                elif waiting or any(w.sent for w in self._workers):
                    yield from self._await_event(waiting)
                elif interruption:
                    raise interruption
                else:
                    return
        finally:
            for worker in self._workers:
                worker.sent.clear()
            self._streaming.release()

    def close(self) -> None:
        """Ends the workers, and with them any job that is still running."""
        while self._workers:
            ray.kill(self._workers.pop().actor)

    def __enter__(self) -> Pool[Resident]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _start(self, losses: int = 0) -> _Worker:
        reserved = {"num_cpus": self.placement.cpus, "num_gpus": int(self.placement.device == "cuda")}
        actor: Any = ray.remote(_Actor).options(scheduling_strategy="SPREAD", **reserved).remote()
        return _Worker(actor, actor.load.remote(self.placement, *self._load), losses)

    def _replace(self, worker: _Worker, losses: int = 0) -> None:
        ray.kill(worker.actor)
        self._workers[self._workers.index(worker)] = self._start(losses)

    def _first_event(self, workers: list[_Worker]) -> _Worker:
        events = {event: worker for worker in workers if (event := worker.next_event())}
        working = any(worker.sent for worker in workers)
        done, _ = ray.wait(list(events), timeout=None if working else self._timeout)
        if not done:
            raise WorkerLostError(f"a worker was not ready within {self._timeout} seconds")
        return events[done[0]]

    def _finish_loading(self, worker: _Worker, *, required: bool) -> None:
        """The pool goes on without a worker that cannot load, if it may and has others."""
        try:
            ray.get(cast("ray.ObjectRef[None]", worker.loading))
            worker.loading = None
        except RayError as error:
            own = _own_error(error)
            if own is None and worker.losses + 1 < self._attempts:
                return self._replace(worker, worker.losses + 1)
            ray.kill(worker.actor)
            self._workers.remove(worker)
            if required or not self._workers:
                raise own or WorkerLostError(f"a worker died each time it loaded: {error}") from None

    def _send(self, worker: _Worker, work: object, task: _Task) -> Iterable[Outcome[Any]]:
        try:
            worker.sent.append((worker.actor.run.remote(work, task.job), task))
        except Exception as error:  # The job cannot be pickled.
            return [Outcome(task.index, error=error)]
        return []

    def _await_event(self, waiting: deque[_Task]) -> Iterable[Outcome[Any]]:
        """Jobs that must run again join `waiting`."""
        if not self._workers:
            raise InvalidArgumentError("the pool is closed")
        worker = self._first_event(self._workers)
        if worker.loading:
            self._finish_loading(worker, required=False)
            return []
        reference, task = worker.sent.popleft()
        try:
            return [Outcome(task.index, ray.get(reference))]
        except RayError as error:
            if own := _own_error(error):
                return [Outcome(task.index, error=own)]
            # Only the first job can have caused the loss.
            waiting.extend(other for _, other in worker.sent)
            self._replace(worker)
            task.losses += 1
            if task.losses < self._attempts:
                waiting.append(task)
                return []
            lost = WorkerLostError(f"job {task.index} lost its worker {task.losses} times: {error}")
            return [Outcome(task.index, error=lost)]
