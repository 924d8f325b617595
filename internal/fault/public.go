package fault

// Public returns the error that users see for a fault in a kernel's source or one that checked mode
// found, and any other error as it is. Package gpgpu declares those types, and sets Public once, as it
// is initialised. The conversion cannot wait for the error to return there: one found on the device's
// thread stays with an image, and reaches the user through package image2d.
var Public = func(err error) error { return err }
