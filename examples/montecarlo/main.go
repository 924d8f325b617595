// Montecarlo prices a European call option by drawing many prices at expiry, and compares the
// result with the Black-Scholes formula.
package main

import (
	"flag"
	"fmt"
	"math"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
)

// option is the right to buy, at the strike and after some years, a stock that now costs spot.
type option struct{ spot, strike, years, rate, volatility float64 }

func main() {
	o := option{spot: 100, years: 1, rate: 0.05}
	flag.Float64Var(&o.strike, "strike", 105, "the `price` at which the option buys a stock that now costs 100")
	flag.Float64Var(&o.volatility, "volatility", 0.2, "the standard deviation of a year's log return")
	samples := flag.Int("samples", 10_000_000, "the number of prices to draw")
	seed := flag.Uint64("seed", 1, "the seed of the random numbers")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, o, *samples, *seed) })
}

func run(dev *gpgpu.Device, o option, samples int, seed uint64) error {
	switch {
	case samples < 2:
		return fmt.Errorf("-samples is %d; it must be at least 2", samples)
	case !(o.strike > 0 && o.strike <= 1e6):
		return fmt.Errorf("-strike is %v; it must be above 0 and at most a million", o.strike)
	case !(o.volatility > 0 && o.volatility <= 2):
		return fmt.Errorf("-volatility is %v; it must be above 0 and at most 2", o.volatility)
	}
	start := time.Now()
	price, standardError, err := o.simulate(array.Normal[float32](dev, seed, samples))
	if err != nil {
		return err
	}
	demo.ReportTime(start)
	fmt.Printf("price:  %.4f with a standard error of %.4f, from %d samples\n", price, standardError, samples)
	fmt.Printf("exact:  %.4f by Black-Scholes\n", o.blackScholes())
	return nil
}

// simulate returns the mean discounted payoff, with one price at expiry for each normal number.
// The payoffs are never stored: their expression fuses into each reduction.
func (o option) simulate(normal array.Array[float32]) (price, standardError float64, err error) {
	drift := (o.rate - o.volatility*o.volatility/2) * o.years
	growth := normal.MulScalar(float32(o.volatility * math.Sqrt(o.years))).AddScalar(float32(drift)).Exp()
	payoff := growth.MulScalar(float32(o.spot)).SubScalar(float32(o.strike)).MaximumScalar(0)

	mean, err := payoff.Mean()
	if err != nil {
		return 0, 0, err
	}
	variance, err := payoff.Variance()
	return o.discount() * mean, o.discount() * math.Sqrt(variance/float64(payoff.Len()-1)), err
}

// discount is today's value of 1 at expiry.
func (o option) discount() float64 { return math.Exp(-o.rate * o.years) }

func (o option) blackScholes() float64 {
	below := func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }
	spread, strike := o.volatility*math.Sqrt(o.years), o.strike*o.discount()
	d := math.Log(o.spot/strike)/spread + spread/2
	return o.spot*below(d) - strike*below(d-spread)
}
