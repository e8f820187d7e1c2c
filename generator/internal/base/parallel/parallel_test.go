package parallel

import (
	"context"
	"fmt"
	"testing"
)

func TestTryReturnsTheErrorOfTheLowestNumber(t *testing.T) {
	err := Try(t.Context(), 100, 4, func(ctx context.Context, i int) error {
		if i < 2 {
			<-ctx.Done() // until 2 has failed
		}
		if i == 0 {
			return ctx.Err()
		}
		return fmt.Errorf("number %d", i)
	})
	if err == nil || err.Error() != "number 1" {
		t.Errorf("got %v", err)
	}
}
