//go:build mpi

// Cluster-heat lets a hot block cool on an insulated plate that is spread over the ranks of an MPI job:
//
//	go build -tags mpi ./examples/cluster-heat
//	mpirun -n 4 ./cluster-heat -size 4096x4096 -steps 1000 -o plate.npy -checkpoint saved.npy -restart
package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/cluster"
)

//go:embed *.glsl
var kernels embed.FS

// rate is the diffusivity, in cells² a step. The scheme is stable up to 0.25.
const rate = 0.2

func main() {
	s := parseFlags()
	cluster.Main(s.run, s.device...)
}

func (s *settings) run(w *cluster.World) error {
	ctx, began := context.Background(), time.Now()
	plate, first, err := s.start(ctx, w)
	if err != nil {
		return err
	}
	if err := s.diffuse(ctx, w, plate, first); err != nil {
		return err
	}
	if err := plate.Save(s.out); err != nil {
		return err
	}
	heat, summing := plate.Sum()
	low, lowest := plate.Min()
	high, highest := plate.Max()
	if err := errors.Join(summing, lowest, highest); err != nil || w.Rank() > 0 {
		return err
	}
	fmt.Printf("device: %v\npath:   %v\nranks:  %d\n", w.Device().Info(), w.Device().Path(), w.Ranks())
	fmt.Printf("steps:  %d to %d, in %v with compiling and files\n", first, s.steps, time.Since(began).Round(time.Millisecond))
	fmt.Printf("heat:   %.7g in all, from %.4g to %.4g a cell\nwrote:  %s\n", heat, low, high, s.out)
	return nil
}

// start returns the plate and the steps that it has been through.
func (s *settings) start(ctx context.Context, w *cluster.World) (*cluster.Grid[float32], int, error) {
	if s.restart {
		plate, step, err := cluster.Restart[float32](w, s.checkpoint)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			if w.Rank() == 0 {
				fmt.Printf("start:  afresh, since there is no %s\n", s.checkpoint)
			}
		case err != nil:
			return nil, 0, err
		case s.sized && plate.Size() != s.size:
			return nil, 0, fmt.Errorf("%s holds %d×%d cells, but -size is %dx%d", s.checkpoint, plate.Size().X, plate.Size().Y, s.size.X, s.size.Y)
		case step > s.steps:
			return nil, 0, fmt.Errorf("%s is at step %d, past -steps %d", s.checkpoint, step, s.steps)
		default:
			return plate, step, nil
		}
	}
	plate, err := cluster.Alloc[float32](w, s.size.X, s.size.Y, 1)
	if err != nil {
		return nil, 0, err
	}
	block, err := w.Device().Load(kernels, "start.glsl")
	if err != nil {
		return nil, 0, err
	}
	return plate, 0, w.Iterate(ctx, block, 1, gpgpu.Args{"u": plate})
}

// diffuse takes the plate from the given step to the last. Each checkpoint is written while the
// steps up to the next one run.
func (s *settings) diffuse(ctx context.Context, w *cluster.World, plate *cluster.Grid[float32], step int) error {
	heat, err := w.Device().Load(kernels, "heat.glsl")
	if err != nil {
		return err
	}
	args := gpgpu.Args{"u": plate, "rate": rate}
	if s.checkpoint == "" {
		return w.Iterate(ctx, heat, s.steps-step, args)
	}
	var saving *cluster.Checkpoint
	for step < s.steps {
		count := min(s.every, s.steps-step)
		if err := w.Iterate(ctx, heat, count, args, cluster.FirstStep(step)); err != nil {
			return err
		}
		if err := saving.Wait(); err != nil {
			return err
		}
		step += count
		if saving, err = plate.Checkpoint(s.checkpoint, step); err != nil {
			return err
		}
	}
	return saving.Wait()
}
