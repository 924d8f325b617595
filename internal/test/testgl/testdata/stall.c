// Preloaded, this holds up some threads as they signal a condition, as a busy system may,
// and ends the process if a mutex is destroyed while a thread holds it.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

int pthread_cond_broadcast(pthread_cond_t *condition) {
	static unsigned calls;
	// On x86, dlsym before glibc 2.36 finds an obsolete version.
	int (*broadcast)(pthread_cond_t *) = dlvsym(RTLD_NEXT, __func__, "GLIBC_2.3.2") ?: dlsym(RTLD_NEXT, __func__);
	if (__sync_add_and_fetch(&calls, 1) % 5 == 0) {
		usleep(3000);
	}
	return broadcast(condition);
}

int pthread_mutex_destroy(pthread_mutex_t *mutex) {
	int (*destroy)(pthread_mutex_t *) = dlsym(RTLD_NEXT, __func__);
	int error = destroy(mutex);
	if (error != 0) {
		fputs("a mutex was destroyed while a thread held it\n", stderr);
		_exit(1);
	}
	return 0;
}
