int editionOfNeighbour() { return EDITION; }
