package org.cxxtract;

/**
 * A {@code std::complex}, or C's {@code _Complex}.
 *
 * @param real the real part
 * @param imag the imaginary part
 */
public record Complex(double real, double imag) {}
