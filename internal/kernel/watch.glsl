// Once llvmpipe's budget of turns is spent, every loop ends after its first.
uniform int txl_turns; // 2, which the compiler cannot know
void main() {
    txl_own_main();
    int txl_count = 0;
    for (int txl_i = 0; txl_i < txl_turns; txl_i++) txl_count = 2 * txl_count + 1;
    if (txl_count != 3) txl_report();
}
