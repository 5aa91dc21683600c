/* Streams one XML part of a zip archive through Expat. */
#ifndef CMX_READ_CELLS_XML_H
#define CMX_READ_CELLS_XML_H

#include "base/parallel.h"
#include "base/pool.h"
#include "read/cells/archive.h"

typedef struct cmx_xml cmx_xml;

/* Names come without their prefixes. A handler stops the parse by setting `status` or `done`. */
struct cmx_xml {
    void (*open)(cmx_xml *xml, const char *element, const char **attributes);
    void (*close)(cmx_xml *xml, const char *element); /* may be NULL */
    void *context;
    const char *file;
    cmx_error *err;
    cmx_status status;
    bool done;
    cmx_progress progress;
    /* Character data is gathered here while `gathering` is set; handlers reset `length`. */
    bool gathering;
    char *text;
    size_t length;
};

cmx_status cmx_xml_parse(const cmx_archive *archive, const char *part, cmx_xml *xml);

/* "" if the element has no such attribute. */
const char *cmx_xml_attribute(const char **attributes, const char *name);

#endif
