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
    src/model/sample.c src/model/sample.h \
    src/read/cells/delimited.c src/read/cells/delimited.h \
    src/read/cells/dialect.c src/read/cells/dialect.h \
    src/read/cells/row.c src/read/cells/row.h \
    src/read/cells/sheet.c src/read/cells/sheet.h \
    src/read/cells/source.c src/read/cells/source.h \
    src/read/cells/workbook.c src/read/cells/workbook.h \
    src/read/cells/xml.c src/read/cells/xml.h \
    src/read/dataset.c src/read/dataset.h \
    src/read/listing.c src/read/listing.h \
    src/read/options.c src/read/options.h \
    src/read/samples/body.c src/read/samples/body.h \
    src/read/samples/classes.c src/read/samples/classes.h \
    src/read/samples/dates.c src/read/samples/dates.h \
    src/read/samples/names.c src/read/samples/names.h \
    src/read/samples/records.c src/read/samples/records.h \
    src/read/samples/roles.c src/read/samples/roles.h \
    src/read/samples/step.c src/read/samples/step.h \
    src/read/samples/tally.c src/read/samples/tally.h \
    src/read/table/header.c src/read/table/header.h \
    src/read/table/lookup.c src/read/table/lookup.h \
    src/read/table/number.c src/read/table/number.h \
    src/read/table/size.c src/read/table/size.h \
    src/read/table/table.c src/read/table/table.h \
    src/read/table/words.c src/read/table/words.h
