// A shared library that is not Cubism Core.
int other_library_answer(void) {
    return 0;
}
