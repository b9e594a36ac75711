pluginManagement {
    repositories {
        mavenLocal()
    }
}

rootProject.name = "stats"
