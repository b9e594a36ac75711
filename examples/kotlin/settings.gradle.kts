pluginManagement {
    repositories {
        mavenLocal { content { includeGroup("org.cxxtract") } }
        mavenCentral()
    }
}

rootProject.name = "orchard"
