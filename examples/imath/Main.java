import imath.*;

/** Vectors, a box, a quaternion and a matrix. */
void main() {
  V3f x = V3f.create(1, 0, 0), y = V3f.create(0, 1, 0);
  IO.println(x.cross(y) + " " + x.dot(y) + " " + V3f.create(3, 4, 0).length());

  Box3f box = Box3f.create();
  box.extendBy(x);
  box.extendBy(V3f.create(3, 2, 2));
  IO.println(box.center() + " " + box.intersects(y));

  Quatf turn = Quatf.create();
  turn.setAxisAngle(V3f.create(0, 0, 1), (float) Math.PI / 2);
  IO.println(turn.rotateVector(x).equalWithAbsError(y, 1e-6f));

  M44f move = M44f.create();
  move.translate(V3f.create(1, 2, 3));
  IO.println(x.times(move));
  IO.println(move.times(move).inverse().translation());
}
