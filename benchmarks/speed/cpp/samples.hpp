// Fills real libraries with data, so that every binder reads the same. The caller owns each result.
#pragma once

#include <box2d/box2d.h>
#include <leveldb/db.h>
#include <tinyxml2.h>

/// Has 100,000 children of its root, each an `item` with an `id`.
tinyxml2::XMLDocument* sampleDocument();

/// Has 10,000 moving bodies.
b2World* sampleWorld();

/// Has 100 bytes under each of `key0` to `key1023`, in a new folder in `stores`.
leveldb::DB* sampleStore();
