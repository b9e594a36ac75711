#include "api.h"

struct stream {
  logger log;
  void* context;
};

int verbosity;

int stream_open(const char* path, mode how, stream** out) { return -1; }
size_t stream_read(stream* from, unsigned char* buffer, size_t size) { return 0; }
void stream_set_logger(stream* on, logger log, void* context) {
  on->log = log;
  on->context = context;
}
int stream_print(stream* to, int level, ...) { return 0; }
packet stream_next(stream* from) { return (packet){0}; }
