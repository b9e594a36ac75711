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

cxxtract.bindings.register("orchard")

application.mainClass = "MainKt"
