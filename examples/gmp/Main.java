import gmpxx.mpq_class;
import gmpxx.mpz_class;

/** A factorial and a harmonic sum, both exact. */
void main() {
  mpz_class factorial = mpz_class.create(1);
  for (int i = 2; i <= 25; i++) factorial = factorial.times(i);
  IO.println(factorial + " " + factorial.plus(factorial).rem(1_000_003));

  mpq_class sum = mpq_class.create(0);
  for (int i = 1; i <= 10; i++) sum.plusAssign(mpq_class.create("1/" + i));
  IO.println(sum);
}
