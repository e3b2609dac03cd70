// The Silkroad Online model family: .bsr resources and .cpd compounds.
#ifndef JMX_JMX_H
#define JMX_JMX_H

#include "model/model.h"

extern const model_family jmx_family;

#endif
