import orchard.Orchard

fun main() {
    Orchard.create().use { orchard ->
        // A reference is never null, and Kotlin does not let you pass null for the name.
        orchard.plant("apple").height(3)

        // The header says that this pointer can be null, so Kotlin insists on the `?.`.
        for (name in listOf("apple", "pear")) {
            println("$name: ${orchard.find(name)?.height() ?: "none"}")
        }
    }
}
