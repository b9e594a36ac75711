plugins {
    application
    kotlin("jvm") version "2.3.21"
    id("org.cxxtract") version "0.1.0"
}

repositories {
    mavenLocal { content { includeGroup("org.cxxtract") } }
    mavenCentral()
}

java.toolchain.languageVersion = JavaLanguageVersion.of(25)

dependencies {
    compileOnly("org.jspecify:jspecify:1.0.0")
}

cxxtract.bindings.register("orchard")

application.mainClass = "MainKt"
