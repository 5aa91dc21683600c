AM_CPPFLAGS = -I$(srcdir)/src -include config.h
AM_CFLAGS = $(CMX_CFLAGS) $(OPENMP_CFLAGS)

noinst_LIBRARIES = libcohortmix.a

libcohortmix_a_SOURCES = \
    src/base/error.c src/base/error.h \
    src/base/matrix.c src/base/matrix.h \
    src/base/notes.c src/base/notes.h \
    src/base/order.c src/base/order.h \
    src/base/parallel.c src/base/parallel.h \
    src/base/pool.c src/base/pool.h \
    src/base/random.c src/base/random.h \
    src/base/text.c src/base/text.h \
    src/base/vector.c src/base/vector.h \
    src/model/animals.c src/model/animals.h \
    src/model/chain.c src/model/chain.h \
    src/model/family.c src/model/family.h \
    src/model/goodness.c src/model/goodness.h \
    src/model/grid.c src/model/grid.h \
    src/model/integral.c src/model/integral.h \
    src/model/kernel.c src/model/kernel.h \
    src/model/likelihood.c src/model/likelihood.h \
    src/model/map.c src/model/map.h \
    src/model/mixture.c src/model/mixture.h \
    src/model/model.c src/model/model.h \
    src/model/regroup.c src/model/regroup.h \
    src/model/sample.c src/model/sample.h
