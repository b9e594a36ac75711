# Builds one C++ API for every binder, in the current folder. ./dev bench sets CXXTRACT, JAVA_HOME
# and JARS, the class path of JMH and JavaCPP.
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
HEADERS := $(wildcard $(HERE)cpp/*.hpp)
OPTIMISE ?= -O2
SHARED = g++ -std=c++20 $(OPTIMISE) -shared -fPIC -I$(HERE)cpp -Llib -Wl,-rpath,$(CURDIR)/lib \
  -I$(JAVA_HOME)/include -I$(JAVA_HOME)/include/linux
LIBRARIES := -Wl,--as-needed -lsubject -lsamples -lbox2d -lleveldb -ltinyxml2
NATIVE := lib/libsubject.so lib/libsamples.so
SWIG = swig -c++ -java -I$(HERE)cpp -w302,314,401,451,503,516
BINDINGS := subject/subject.jar samples/samples.jar box2d/box2d.jar churn/churn.jar bulk/bulk.jar \
  swig.jar javacpp-binding.jar

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all generate generate-again generate-with-swig
all: first-call.jar lib/libshim.so swig-tuned.jar

first-call.jar: classes/META-INF/BenchmarkList
	jar cf $@ -C classes speed/FirstCall.class -C classes speed/Shim.class

classes/META-INF/BenchmarkList: $(wildcard $(HERE)speed/*.java) $(BINDINGS)
	rm -rf classes
	javac -proc:full -cp '$(JARS):subject/*:samples/*:box2d/*:churn/*:bulk/*:*' -d classes $(filter %.java,$^)

$(NATIVE): lib/lib%.so: $(HERE)cpp/%.cpp $(HEADERS)
	mkdir -p lib
	$(SHARED) $< $(filter-out -lsubject -lsamples,$(LIBRARIES)) -o $@

lib/libshim.so: $(HERE)cpp/shim.cpp $(NATIVE)
	$(SHARED) $< $(LIBRARIES) -o $@

subject/subject.jar: lib/libsubject.so $(CXXTRACT)
	$(CXXTRACT) $(HERE)cpp/subject.hpp -L lib -l subject -o subject
	touch $@

samples/samples.jar: lib/libsamples.so $(CXXTRACT)
	$(CXXTRACT) $(HERE)cpp/samples.hpp box2d/box2d.h tinyxml2.h leveldb/db.h -L lib -l samples \
	  -l box2d -l tinyxml2 -l leveldb -o samples
	touch $@

lib/libchurn.so: $(HERE)cpp/churn.cpp $(HEADERS)
	mkdir -p lib
	$(SHARED) $< -lcjson -o $@

churn/churn.jar: lib/libchurn.so $(CXXTRACT)
	$(CXXTRACT) $(HERE)cpp/churn.hpp -L lib -l churn -o churn
	touch $@

lib/libbulk.so: $(HERE)cpp/bulk.cpp $(HEADERS)
	mkdir -p lib
	$(SHARED) $< -o $@

bulk/bulk.jar: lib/libbulk.so $(CXXTRACT)
	$(CXXTRACT) $(HERE)cpp/bulk.hpp -L lib -l bulk -o bulk
	touch $@

box2d/box2d.jar: $(CXXTRACT)
	$(CXXTRACT) box2d/box2d.h -l box2d -o box2d
	touch $@

# $(call swig,FOLDER,MODULE,FLAGS) writes the Java, and wrappers.cpp beside it.
swig = mkdir -p $1/$2 && \
  $(SWIG) $3 -package swig.$2 -outdir $1/$2 -o $1/$2/wrappers.cpp $(HERE)swig/$2.i
# $(call pack,FOLDER) compiles it into FOLDER.jar.
pack = javac -Xlint:-removal -d $1/classes $1/*/*.java && jar cf $1.jar -C $1/classes .

swig.jar: $(wildcard $(HERE)swig/*.i) $(NATIVE)
	$(call swig,swig,subject) && $(call swig,swig,samples)
	$(SHARED) swig/subject/wrappers.cpp $(LIBRARIES) -o lib/libswig_subject.so
	$(SHARED) swig/samples/wrappers.cpp $(LIBRARIES) -o lib/libswig_samples.so
	$(call pack,swig)

swig-tuned.jar: swig.jar
	$(call swig,swig-tuned,subject,-DTUNED) && $(call swig,swig-tuned,samples,-DTUNED)
	$(call pack,swig-tuned)

javacpp-binding.jar: $(wildcard $(HERE)javacpp/*.java) $(NATIVE)
	rm -rf javacpp javacpp-cache
	javac -proc:none -cp $(JARS) -d javacpp $(filter %.java,$^)
	java -cp $(JARS) org.bytedeco.javacpp.tools.Builder -cp javacpp javacpp.Subject javacpp.Samples \
	  -Dplatform.includepath=$(HERE)cpp -Dplatform.linkpath=$(CURDIR)/lib \
	  -Dplatform.link=subject:samples:box2d:leveldb:tinyxml2 \
	  -Xcompiler $(OPTIMISE) -Xcompiler -Wl,--as-needed
	jar cf $@ -C javacpp .

# These three are what the rows on generation time.
generate:
	rm -rf timed
	$(CXXTRACT) box2d/box2d.h -l box2d -o timed

generate-again:
	$(CXXTRACT) box2d/box2d.h -l box2d -o timed

generate-with-swig:
	rm -rf timed-swig
	$(call swig,timed-swig,box2d,-I/usr/include)
	$(SHARED) timed-swig/box2d/wrappers.cpp -lbox2d -o timed-swig/libswig_box2d.so
	$(call pack,timed-swig)
