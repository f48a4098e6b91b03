#include "sample.h"

int main(void) { return sample(2) != 0; }
