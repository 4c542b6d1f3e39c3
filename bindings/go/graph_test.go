package verglas_test

import (
	"errors"
	"testing"

	vg "verglas.invalid/verglas"
	. "verglas.invalid/verglas/internal/check"
)

func TestGraphReplaysOnNewData(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		domain := Must(vg.NewDomain[scalar](ctx, 64, nil))
		steps := func(on *vg.Context, x vg.Array) error {
			return errors.Join(domain.NTT(on, x, x, nil), vg.Invert(on, x, x))
		}
		x := Must(vg.NewBuffer[scalar](ctx, 64))
		graph := Must(vg.NewGraph(ctx, func(on *vg.Context) error { return steps(on, x) }))
		for seed := range uint64(2) {
			want := Random[scalar](ctx, 64, seed)
			OK(vg.Copy(ctx, x, want))
			OK(graph.Replay())
			OK(steps(ctx, want))
			Equal(t, "the replay", Must(x.Download(ctx)), want)
		}
		OK(graph.Close())
		Refused(t, graph.Replay(), "the graph has been closed")
		Refused(t, (*vg.Graph)(nil).Replay(), "the graph is nil")
		Refused(t, failure(vg.NewGraph(ctx, nil)), "the function is nil")
	})
}

func TestRecordingReportsTheFunctionsFailure(t *testing.T) {
	ctx := Context(t, "cuda")
	onHost := make([]scalar, 4)
	Refused(t, failure(vg.NewGraph(ctx, func(on *vg.Context) error { return vg.FillZero(on, onHost) })), "cannot record")
	defer func() { Equal(t, "the panic", recover(), "mine") }()
	_, _ = vg.NewGraph(ctx, func(*vg.Context) error { panic("mine") })
}

func TestMemoryNeeded(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		x := make([]scalar, 1000)
		invert := func(on *vg.Context) error { return vg.Invert(on, x, x) }
		needed, err := vg.MemoryNeeded(ctx, invert)
		if Must(ctx.Info()).Card < 0 {
			Refused(t, err, "the CPU cannot rehearse")
			return
		}
		OK(errors.Join(err, invert(ctx)))
		Equal(t, "the bytes", needed, Must(ctx.Info()).PeakMemory)
	})
}
