import pytest

import verglas as vg

FIELD = vg.Field("babybear")


def test_replay_on_new_data(ctx):
    domain = vg.Domain(ctx, FIELD, 64)
    x = vg.zeros(ctx, FIELD, 64)

    def steps():
        return domain.ntt(x * x + 1) / 3

    with vg.Graph(ctx, steps) as graph:
        for seed in (1, 2):
            x[:] = vg.random(ctx, FIELD, 64, seed=seed)
            assert graph.replay() == steps()
    with pytest.raises(vg.InvalidArgumentError, match="closed"):
        graph.replay()


def test_recording_does_no_work_and_refuses_what_it_cannot_replay(cuda):
    x = vg.array(cuda, FIELD, [3])
    elsewhere = x.copy(cuda.fork())
    graph = vg.Graph(cuda, lambda: vg.vec.add(x, elsewhere, out=x))
    assert x.tolist() == [3]
    assert graph.replay().tolist() == [6]
    polynomial = vg.Polynomial(x)
    for calls, cause in [
        (x.tolist, "cannot record"),
        (lambda: -elsewhere, "only calls on the given context"),
        (lambda: polynomial + 1, "Polynomial"),
        (lambda: None, "no work"),
    ]:
        with pytest.raises(vg.InvalidArgumentError, match=cause):
            vg.Graph(cuda, calls)
    with pytest.raises(ZeroDivisionError):
        vg.Graph(cuda, lambda: 1 / 0)


def test_memory_needed(cuda):
    ctx = vg.Context(cuda.device)
    assert vg.memory_needed(ctx, lambda: -vg.zeros(ctx, FIELD, 2**40)) == 2 * 4 * 2**40

    def commit():
        vg.msm(vg.random(ctx, vg.Field("bn254"), 999, seed=1), vg.zeros(ctx, vg.Group("bn254-g1"), 999))

    needed = vg.memory_needed(ctx, commit)
    assert ctx.peak_memory == 0
    commit()
    assert needed == ctx.peak_memory


def test_the_cpu_cannot_rehearse():
    with pytest.raises(vg.InvalidArgumentError, match="the CPU cannot rehearse"):
        vg.memory_needed(vg.Context("cpu"), lambda: None)
