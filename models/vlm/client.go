package vlm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"unicode"

	openai "github.com/sashabaranov/go-openai"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	maxReplyBytes = 4 << 20
	// maxReplyTokens leaves room for models that think before they answer.
	maxReplyTokens = 4096
)

// A Client asks one model. Each method makes one request and never retries. It
// is safe for concurrent use.
type Client struct {
	config     Config
	convention convention
	key        string
}

// New checks the configuration and reads the key. It sends nothing. The error
// is unavailable if c is off or the key is missing.
func New(c Config) (*Client, error) {
	c, err := c.complete()
	if err != nil {
		return nil, err
	}
	client := &Client{config: c, key: strings.TrimSpace(os.Getenv(c.APIKeyEnv))}
	if client.convention, err = conventionFor(c.Coordinates, c.Model); err != nil {
		return nil, err
	}
	if c.APIKeyEnv != "" && (client.key == "" || strings.ContainsFunc(client.key, unicode.IsControl)) {
		return nil, fault.New(fault.Unavailable, "set it in the server's environment",
			"the vision model's key is missing from %s, or is not one line", c.APIKeyEnv)
	}
	return client, nil
}

// String names the model and where it runs. It never holds the key.
func (c *Client) String() string { return c.config.Model + " at " + c.config.BaseURL }

// An exchange makes one request, and keeps what go-openai drops of the response.
type exchange struct{ retryAfter string }

// Screenshots and the key go only where they were configured to.
var noRedirects = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func (e *exchange) Do(request *http.Request) (*http.Response, error) {
	response, err := noRedirects.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode/100 == 3 {
		_ = response.Body.Close()
		return nil, &openai.RequestError{HTTPStatusCode: response.StatusCode, Body: []byte("redirects are not followed")}
	}
	e.retryAfter = response.Header.Get("Retry-After")
	response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	return response, nil
}

// ask sends a prompt with pictures, given as data URLs. It returns the reply's
// text, and whether the model was cut short.
func (c *Client) ask(ctx context.Context, prompt string, pictures []string, format *openai.ChatCompletionResponseFormat) (reply string, cut bool, err error) {
	message := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleUser, Content: prompt}
	if len(pictures) > 0 {
		var parts []openai.ChatMessagePart
		for _, picture := range pictures {
			parts = append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: picture}})
		}
		message.Content, message.MultiContent = "", append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeText, Text: prompt})
	}
	request := openai.ChatCompletionRequest{
		Model: c.config.Model, Messages: []openai.ChatCompletionMessage{message},
		ResponseFormat: format, MaxCompletionTokens: maxReplyTokens,
	}
	var via exchange
	settings := openai.DefaultConfig(c.key)
	settings.BaseURL, settings.HTTPClient = c.config.BaseURL, &via

	limited, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	response, err := openai.NewClientWithConfig(settings).CreateChatCompletion(limited, request)
	switch {
	case err != nil && ctx.Err() != nil:
		return "", false, fault.New(fault.Timeout, "allow the call more time", "gave up waiting for the vision model: %w", ctx.Err())
	case err != nil && limited.Err() != nil:
		return "", false, fault.New(fault.Timeout, "raise the vision model's time-out, or use a faster model",
			"the vision model did not answer within %v", c.config.Timeout)
	case err != nil:
		return "", false, c.explain(err, via.retryAfter)
	case len(response.Choices) == 0:
		return "", false, malformed("it holds no answer")
	}

	choice := response.Choices[0]
	reply, cut = choice.Message.Content, choice.FinishReason == openai.FinishReasonLength
	if _, answer, thought := strings.Cut(reply, "</think>"); thought {
		reply = answer
	}
	switch reply = strings.TrimSpace(reply); {
	case choice.Message.Refusal != "":
		return "", false, fault.New(fault.Unavailable, "rephrase, or use another model", "the vision model declined: %s", c.quote(choice.Message.Refusal))
	case reply == "":
		return "", false, malformed("it is empty, and ended with " + c.quote(string(choice.FinishReason)))
	}
	return reply, cut, nil
}

// explain keeps none of err, whose text may hold the key.
func (c *Client) explain(err error, retryAfter string) error {
	status, said := 0, ""
	if failure, ok := errors.AsType[*openai.RequestError](err); ok {
		status, said = failure.HTTPStatusCode, string(failure.Body)
	} else if failure, ok := errors.AsType[*openai.APIError](err); ok {
		status, said = failure.HTTPStatusCode, failure.Message
	}
	_, tooLong := errors.AsType[*http.MaxBytesError](err)
	unreachable, isNetwork := errors.AsType[*url.Error](err)
	switch {
	case status == http.StatusTooManyRequests:
		hint := "wait, then try again"
		if retryAfter != "" {
			hint += "; the endpoint's Retry-After is " + c.quote(retryAfter)
		}
		return fault.New(fault.RateLimited, hint, "the vision model is rate-limited (HTTP 429): %s", c.quote(said))
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// Providers echo parts of a wrong key here.
		hint := "name the variable that holds a key"
		if c.config.APIKeyEnv != "" {
			hint = "check the key in " + c.config.APIKeyEnv
		}
		return fault.New(fault.Unavailable, hint, "the vision model's endpoint refused the key (HTTP %d)", status)
	case status != 0:
		return fault.New(fault.Unavailable, "check the base URL, and that the model exists and takes images",
			"%v answered HTTP %d: %s", c, status, c.quote(said))
	case tooLong:
		return malformed(fmt.Sprintf("it is longer than %d MB", maxReplyBytes>>20))
	case isNetwork:
		return fault.New(fault.Unavailable, "check that the endpoint is running", "cannot reach %v: %s", c, c.quote(unreachable.Err.Error()))
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return malformed("it breaks off")
	}
	return malformed(c.quote(err.Error()))
}

func malformed(why string) error {
	return fault.New(fault.Unavailable, "try again, or use another model", "the vision model's reply is malformed: %s", why)
}

func (c *Client) redact(text string) string {
	if c.key == "" {
		return text
	}
	return strings.ReplaceAll(text, c.key, "[key]")
}

// quote makes the endpoint's words fit for a message.
func (c *Client) quote(text string) string { return quoteStart(c.redact(text), 200) }

func quoteStart(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return observe.Quote(text)
}
