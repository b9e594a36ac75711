// SWIG is shown only the declarations that the benchmarks call, which shortens the build.
%module Samples
%{
#include "samples.hpp"
%}
%include "common.i"
LOADS("swig_samples")

%nodefaultctor;
%nodefaultdtor b2Body;
%nodefaultdtor tinyxml2::XMLElement;
%newobject sampleDocument;
%newobject sampleWorld;
%newobject sampleStore;

namespace leveldb { class Slice; }
%typemap(jni) const leveldb::Slice& "jstring"
%typemap(jtype) const leveldb::Slice& "String"
%typemap(jstype) const leveldb::Slice& "String"
%typemap(javain) const leveldb::Slice& "$javainput"
%typemap(in) const leveldb::Slice& (leveldb::Slice slice) {
  slice = jenv->GetStringUTFChars($input, nullptr);
  $1 = &slice;
}
%typemap(freearg) const leveldb::Slice& "jenv->ReleaseStringUTFChars($input, $1->data());"

%typemap(jni) std::string* "jobjectArray"
%typemap(jtype) std::string* "String[]"
%typemap(jstype) std::string* "String[]"
%typemap(javain) std::string* "$javainput"
%typemap(in) std::string* (std::string text) "$1 = &text;"
%typemap(argout) std::string* {
  jenv->SetObjectArrayElement($input, 0, jenv->NewStringUTF($1->c_str()));
}

namespace tinyxml2 {
struct XMLElement {
  XMLElement* FirstChildElement();
  XMLElement* NextSiblingElement();
  const char* Name() const;
  const char* Attribute(const char* name) const;
};
struct XMLDocument { XMLElement* RootElement(); };
}

struct b2Vec2 { float x, y; };
struct b2Body {
  const b2Vec2& GetPosition() const;
  const b2Vec2& GetLinearVelocity() const;
  b2Body* GetNext();
};
struct b2World { b2Body* GetBodyList(); };

namespace leveldb {
struct ReadOptions { ReadOptions(); };
struct Status { bool ok() const; };
struct DB { Status Get(const ReadOptions& options, const leveldb::Slice& key, std::string* value); };
}

%include "samples.hpp"
