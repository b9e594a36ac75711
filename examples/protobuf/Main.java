import shop.Line;
import shop.Order;

void main() {
  byte[] wire;
  try (Order order = Order.create()) {
    order.set_customer("Ada");
    for (String article : List.of("bolt", "nut")) {
      Line line = order.add_lines();
      line.set_article(article);
      line.set_count(12);
    }
    // Inherited from protobuf's MessageLite. The Bytes twin is for text that is not UTF-8.
    wire = order.SerializeAsStringBytes();
  }
  IO.println(wire.length + " bytes");

  try (Order order = Order.create()) {
    order.ParseFromStringBytes(wire);
    for (Line line : order.lines()) {
      IO.println(order.customer() + " ordered " + line.count() + " of " + line.article());
    }
    IO.println(order.ShortDebugString());
  }
}
