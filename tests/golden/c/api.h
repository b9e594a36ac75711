#pragma once
#include <stddef.h>
#include <stdint.h>

#define LIMIT 16
#define TITLE "api"
#define TWICE(n) ((n) * 2)

typedef struct stream stream;
typedef enum { MODE_READ = 1, MODE_WRITE } mode;
typedef void (*logger)(void* context, const char* message);

typedef struct {
  uint8_t level : 3;
  char tag[4];
  const float* samples;
  int sample_count;
} packet;

extern int verbosity;

int stream_open(const char* path, mode how, stream** out);
size_t stream_read(stream* from, unsigned char* buffer, size_t size);
void stream_set_logger(stream* on, logger log, void* context);
int stream_print(stream* to, int level, ...);
packet stream_next(stream* from);
void stream_absent(void);

static inline double mean(double a, double b) { return (a + b) / 2; }
