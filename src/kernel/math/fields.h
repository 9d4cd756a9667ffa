/* Constants of the tanglecube and the Mandelbulb, shared by the kernel and the scene readers. */
#ifndef KERNEL_MATH_FIELDS_H
#define KERNEL_MATH_FIELDS_H

/* The tanglecube is x^4 - 5x^2 + y^4 - 5y^2 + z^4 - 5z^2 + THRESHOLD = 0. An EXTENT is half the bounding box's side. */
#define TANGLECUBE_THRESHOLD 11.8f
#define TANGLECUBE_EXTENT 2.26634f

#define MANDELBULB_EXTENT 1.12f
#define MANDELBULB_ITERATIONS 8u

#endif
