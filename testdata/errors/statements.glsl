out int b;
int silent() { } // error: silent must return int, but has no return statement
int bare() { return; } // error: bare must return int
void main() {
    break; // error: break needs a loop or a switch
    switch (b) {
    case 1: continue; // error: continue needs a loop
    case 3 - 2: break; // error: the switch has this label already
    case b: break; // error: a case needs an integer constant
    }
    switch (1.5) { } // error: a switch takes an int or a uint, not float
    b = 5000000000; // error: does not fit in 32 bits
    b = 09; // error: 09 is no number of GLSL
    return b; // error: main is void, and cannot return a value
}
