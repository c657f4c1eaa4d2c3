#ifndef COMMON_VERSION_H
#define COMMON_VERSION_H

#define NIMBOT_VERSION "2.0.0"

#endif
