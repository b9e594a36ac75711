import assimp.*;

/** Imports a square, which the importer cuts into triangles. */
void main() throws IOException {
  Path file =
      Files.writeString(
          Files.createTempFile("square", ".obj"),
          "o square\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n");
  try (Importer reader = Importer.create()) {
    aiScene scene =
        reader.ReadFile(file.toString(), aiPostProcessSteps.aiProcess_Triangulate.value());
    IO.println(scene.mRootNode().mChildrenArray().get(0).mName().C_Str());
    aiMesh mesh = scene.mMeshesArray().get(0);
    IO.println(mesh.mNumVertices() + " vertices, " + mesh.mNumFaces() + " faces");
    for (aiVector3D vertex : mesh.mVerticesArray()) IO.println(vertex.x() + " " + vertex.y());
  }
  Files.delete(file);
}
