package engine

import (
	"cmp"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/layout"
)

// These copies are for small images, and for code that is on the device's thread already.

// Set gives m the texels in staging, which holds all its rows. GL thread.
func (m *Image) Set(staging *driver.Staging) error {
	t, err := m.Renew()
	if err != nil {
		return err
	}
	m.Device.Textures.Upload(t, m.Boxes(m.Piece(m.Bounds())), staging)
	return m.Device.Queue.Check()
}

// Get is the reverse of Set, and waits for the texels. GL thread.
func (m *Image) Get() (layout.View, error) {
	t, err := m.Texture()
	if err != nil {
		return layout.View{}, err
	}
	d, all := m.Device, m.Piece(m.Bounds())
	staging := driver.NewStaging(m.StagingBytes(all))
	d.Textures.Download(t, m.Boxes(all), staging)
	return m.Staged(all, staging.Bytes), cmp.Or(d.Queue.Check(), d.Queue.Alive())
}

// Elements waits for a small image, and returns its elements, which have the size of a T. GL thread.
func Elements[T layout.Value](m *Image) ([]T, error) {
	staged, err := m.Get()
	if err != nil {
		return nil, err
	}
	elements := make([]T, m.Sides.Cells()*m.CellBytes()/layout.ElementOf[T]().Bytes())
	layout.Copy(m.Host(m.Bounds(), layout.Bytes(elements)), staged)
	return elements, nil
}

// First is Elements for an image of one.
func First[T layout.Value](m *Image) (first T, err error) {
	elements, err := Elements[T](m)
	if err == nil {
		first = elements[0]
	}
	return first, err
}
