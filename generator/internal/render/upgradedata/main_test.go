//go:build slow

package upgradedata_test

import (
	"testing"

	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }
