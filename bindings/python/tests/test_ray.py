"""A real cluster of several nodes, all on loopback, with no dashboard and no usage reports."""

import itertools
import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest
import ray
from ray.cluster_utils import Cluster

import verglas as vg
from verglas.ray import Placement, Pool, ShardedBases, WorkerLostError, connect
from verglas.ray._cluster import confined_to_this_machine

from .conftest import vector

CIRCUIT = "groth16/bn128_poseidon"
ray.cloudpickle.register_pickle_by_value(sys.modules[__name__])


@pytest.fixture(scope="module")
def cluster():
    with confined_to_this_machine():
        nodes = Cluster(initialize_head=True, head_node_args={"num_cpus": 0, "include_dashboard": False})
        try:
            for _ in range(2):
                nodes.add_node(num_cpus=1)
            connect(nodes.address)
            assert {node["NodeManagerAddress"] for node in ray.nodes()} == {"127.0.0.1"}
            yield nodes
        finally:
            ray.shutdown()
            nodes.shutdown()


@pytest.fixture
def provers(cluster):
    with Pool(vg.groth16.Prover, vector(f"{CIRCUIT}/circuit.zkey")) as pool:
        yield pool


def whereabouts(resident, job):
    return ray.get_runtime_context().get_node_id(), os.getpid()


def prove_or_die(prover, witness):
    return os._exit(1) if witness is None else prover.prove(witness)


def by_index(outcomes):
    return sorted(outcomes, key=lambda outcome: outcome.index)


def test_a_local_ray_starts_by_itself():
    """It comes first, before the cluster's settings are in the environment."""
    script = """if True:
        import ray, verglas as vg, verglas.ray
        with verglas.ray.Pool(lambda ctx: ctx, placement=verglas.ray.Placement(device="cpu")) as pool:
            [outcome] = pool.map(lambda ctx, job: (ctx.device, job), [7])
        assert outcome.result() == ("cpu", 7)
        assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


def test_by_default_a_worker_takes_a_card(cuda):
    script = """if True:
        import sys, verglas as vg, verglas.ray
        with verglas.ray.Pool(vg.groth16.Prover, sys.argv[1]) as pool:
            prove = lambda prover, witness: (prover.context.device, prover.prove(witness))
            [outcome] = pool.map(prove, [sys.argv[2]])
        assert outcome.result()[0] == "cuda:0"
    """
    files = [vector(f"{CIRCUIT}/{name}") for name in ("circuit.zkey", "witness.wtns")]
    subprocess.run([sys.executable, "-c", script, *files], check=True, timeout=120)


def test_no_job_is_lost_and_a_bad_one_fails_alone(provers):
    places = {outcome.result() for outcome in provers.map(whereabouts, range(4))}
    assert len({node for node, _ in places}) == 2
    witness = vector(f"{CIRCUIT}/witness.wtns").read_bytes()
    bad = {2: b"wtns", 3: witness[:-32] + bytes(32), 5: None, 7: (x for x in "not for pickling")}

    def jobs():
        for index in range(16):
            if index == 4:
                os.kill(min(places)[1], signal.SIGKILL)
            yield bad.get(index, witness)

    outcomes = by_index(provers.map(prove_or_die, jobs()))
    assert [outcome.index for outcome in outcomes] == list(range(16))
    assert {outcome.index: type(outcome.error) for outcome in outcomes if outcome.error} == {
        2: vg.InvalidArgumentError,
        3: vg.UnsatisfiedError,
        5: WorkerLostError,
        7: TypeError,
    }
    verifier = vg.groth16.Verifier(json.loads(vector(f"{CIRCUIT}/verification_key.json").read_text()))
    assert all(verifier.verify(*reversed(o.result())) for o in outcomes if o.index not in bad)


def test_a_stream_is_read_only_as_fast_as_its_outcomes(provers):
    endless = itertools.count()
    stream = provers.map(whereabouts, endless, depth=3)
    assert len(list(itertools.islice(stream, 10))) == 10
    assert next(endless) <= 10 + 2 * 3
    with pytest.raises(vg.InvalidArgumentError, match="another stream"):
        next(provers.map(whereabouts, [0]))
    stream.close()

    finished = []
    with pytest.raises(ZeroDivisionError):
        finished.extend(provers.map(whereabouts, (1 // n for n in (3, 2, 1, 0))))
    assert len(finished) == 3
    provers.close()
    with pytest.raises(vg.InvalidArgumentError, match="closed"):
        next(provers.map(whereabouts, [0]))


def test_blobs_and_refusals(cluster):
    setup = partial(vg.ethereum.Setup, cell_proofs=False, max_bytes=0)
    path = vector("kzg/trusted_setup.txt")
    blob = b"\0blob".ljust(131072, b"\0")
    with Pool(setup, path, placement=Placement(workers=1)) as pool:
        [outcome] = pool.map(vg.ethereum.Setup.blob_to_kzg_commitment, [blob])
    assert outcome.result() == setup(vg.Context("cpu"), path).blob_to_kzg_commitment(blob)

    with pytest.raises(vg.Error, match=r"absent\.zkey"):
        Pool(vg.groth16.Prover, "absent.zkey")
    for placement, words in [(Placement(workers=3), "room for 2"), (Placement(device="cuda"), "with cuda")]:
        with pytest.raises(vg.InvalidArgumentError, match=words):
            Pool(setup, path, placement=placement)


@pytest.mark.parametrize("size", [1, 1001])
def test_a_sum_across_nodes_outlives_one(cluster, size):
    ctx, group = vg.Context("cpu"), vg.Group("bn254-g1")
    points, scalars = vg.random(ctx, group, size, seed=1), vg.random(ctx, group.scalars, size, seed=2)
    with ShardedBases(points) as bases:
        assert bases.msm(scalars) == vg.msm(scalars, points)
        with pytest.raises(vg.InvalidArgumentError, match=f"{size} points"):
            bases.msm([1, 2])
        if size > 1:
            cluster.remove_node(next(iter(cluster.worker_nodes)), allow_graceful=True)
            cluster.add_node(num_cpus=1)
        assert bases.msm(scalars.tolist()) == vg.msm(scalars, points)
