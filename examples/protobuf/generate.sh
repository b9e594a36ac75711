protoc --cpp_out=. orders.proto
