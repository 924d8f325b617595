layout(std430) buffer txl_Report { uint txl_anyCut; };
void txl_report() { txl_anyCut = 1u; }
