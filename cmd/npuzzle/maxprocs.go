// Go 1.25 and later respect a container's CPU limit, but only by default for modules that require
// Go 1.25. This module also builds with 1.24, so it turns that behaviour on explicitly.

//go:build go1.25

//go:debug containermaxprocs=1
//go:debug updatemaxprocs=1

package main
