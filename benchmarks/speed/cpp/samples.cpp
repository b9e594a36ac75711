#include "samples.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace {

void check(const leveldb::Status& status) {
  if (!status.ok()) {
    throw std::runtime_error(status.ToString());
  }
}

}  // namespace

tinyxml2::XMLDocument* sampleDocument() {
  std::string text = "<items>";
  for (int id = 0; id < 100'000; ++id) {
    text += "<item id='" + std::to_string(id) + "'/>";
  }
  auto* document = new tinyxml2::XMLDocument;
  document->Parse((text + "</items>").c_str());
  return document;
}

b2World* sampleWorld() {
  auto* world = new b2World({0, -10});
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  for (int index = 0; index < 10'000; ++index) {
    definition.position.Set(static_cast<float>(index), 1);
    definition.linearVelocity.Set(2, 3);
    world->CreateBody(&definition);
  }
  return world;
}

leveldb::DB* sampleStore() {
  leveldb::Options options;
  options.create_if_missing = true;
  std::string folder = "stores/XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::runtime_error("cannot make " + folder);
  }
  leveldb::DB* store = nullptr;
  check(leveldb::DB::Open(options, folder, &store));
  for (int index = 0; index < 1024; ++index) {
    check(store->Put({}, "key" + std::to_string(index), std::string(100, 'v')));
  }
  return store;
}
