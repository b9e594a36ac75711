// The C functions that someone would write to reach this C++ with jextract or FFM alone.
#include <string>
#include <vector>

#include "samples.hpp"
#include "subject.hpp"

namespace {

class ForwardingListener : public Listener {
 public:
  explicit ForwardingListener(int (*target)(int)) : target_(target) {}
  int onEvent(int event) override { return target_(event); }

 private:
  int (*target_)(int);
};

void copyOut(const std::string& text, char* buffer, std::size_t capacity) {
  buffer[text.copy(buffer, capacity - 1)] = 0;
}

}  // namespace

extern "C" {

int shimAdd(int a, int b) { return add(a, b); }
int shimSubtract(int a, int b) { return subtract(a, b); }
int shimGreatestDivisor(int a, int b) { return greatestDivisor(a, b); }
Counter* shimNewCounter(int count) { return new Counter(count); }
void shimDeleteCounter(Counter* counter) { delete counter; }
int shimCount(const Counter* counter) { return counter->count(); }
int* shimStep(Counter* counter) { return &counter->step; }
int shimPlus(const Counter* counter, int amount) { return counter->plus(amount); }
int shimTimes(const Counter* counter, int factor) { return counter->times(factor); }
Point shimPointAt(double x) { return pointAt(x); }
int shimMeasure(const char* text) { return measure(text); }
void shimTitle(char* buffer, std::size_t capacity) { copyOut(title(), buffer, capacity); }
double shimSum(const double* values, std::size_t count) { return sum(values, count); }

int shimEmit(int (*target)(int), int events) {
  ForwardingListener listener(target);
  return emit(listener, events);
}

bool shimFail(char* message, std::size_t capacity) {
  try {
    fail();
    return false;
  } catch (const std::exception& failure) {
    copyOut(failure.what(), message, capacity);
    return true;
  }
}

// The loop with no Java around it.
double shimSumRepeatedly(std::size_t count, int times) {
  const std::vector<double> values(count, 0.5);
  double result = 0;
  for (int time = 0; time < times; ++time) {
    result = sum(values.data(), count);
  }
  return result;
}

using tinyxml2::XMLElement;
XMLElement* shimSampleRoot() { return sampleDocument()->RootElement(); }
XMLElement* shimFirstChild(XMLElement* element) { return element->FirstChildElement(); }
XMLElement* shimNextSibling(XMLElement* element) { return element->NextSiblingElement(); }
const char* shimName(const XMLElement* element) { return element->Name(); }
const char* shimAttribute(const XMLElement* element, const char* name) {
  return element->Attribute(name);
}

b2Body* shimSampleBodies() { return sampleWorld()->GetBodyList(); }
b2Body* shimNextBody(b2Body* body) { return body->GetNext(); }
const b2Vec2* shimPosition(const b2Body* body) { return &body->GetPosition(); }
const b2Vec2* shimVelocity(const b2Body* body) { return &body->GetLinearVelocity(); }

leveldb::DB* shimSampleStore() { return sampleStore(); }
bool shimGet(leveldb::DB* store, const char* key, char* buffer, std::size_t capacity) {
  std::string value;
  const bool found = store->Get({}, key, &value).ok();
  copyOut(value, buffer, capacity);
  return found;
}
}
