layout(local_size_x = 256) in;
void main() { if (txl_group() < txl_box.z) txl_own_main(); }
