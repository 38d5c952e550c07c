// A kernel is built twice: with the first of each pair, and with the second, which corrects it.
#ifdef BUGGY
#define TWINS(wrong, right) wrong
#else
#define TWINS(wrong, right) right
#endif

#define ID get_global_id(0)
#define LANE get_local_id(0)
#define GROUP get_group_id(0)
