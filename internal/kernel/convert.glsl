// Copies an image to another layout. Go defines the types, and FILL as the
// arguments of a constructor.
FROM_LAYOUT in FROM source;
TO_LAYOUT out TO target;

void main() { target = TO(FILL); }
